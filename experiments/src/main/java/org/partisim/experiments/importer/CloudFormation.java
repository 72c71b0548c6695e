package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds Amazon MSK's resources in a CloudFormation template, whose parameters have their defaults.
 */
final class CloudFormation {
  private static final int MOST_STEPS = 8;

  private final Doc template;
  private final Notes notes;

  private CloudFormation(Doc template, Notes notes) {
    this.template = template;
    this.notes = notes;
  }

  /** Returns whether the document was a template. */
  static boolean read(Source source, Doc doc, Msk msk, Notes notes) {
    if (!doc.has("Resources")) {
      return false;
    }
    CloudFormation template = new CloudFormation(doc, notes);
    boolean any = false;
    for (Doc resource : doc.at("Resources").entries().values()) {
      String type = resource.at("Type").text();
      if (type.equalsIgnoreCase("AWS::MSK::Cluster")) {
        msk.addCluster(source, resource.at("Properties"), template::resolve);
        any = true;
      } else if (type.equalsIgnoreCase("AWS::MSK::Configuration")) {
        msk.addConfiguration(
            source, template.resolve(resource.at("Properties", "ServerProperties")).text());
        any = true;
      } else {
        notes.otherResource(source, type);
        resource.skip();
      }
    }
    checkArgument(
        any,
        "this CloudFormation template has no AWS::MSK::Cluster; MSK Serverless has no brokers to simulate");
    return true;
  }

  /** The value itself, or what its function gives; absent if only a deployment can tell. */
  private Doc resolve(Doc place) {
    if (!isFunction(place)) {
      return place;
    }
    Doc value = evaluate(place, 0);
    place.skip();
    if (value.isPresent()) {
      notes.assumed("A template's parameters have their defaults");
    } else {
      notes.leftOut("Values that are known only once the template is deployed", place.path());
    }
    return value.movedTo(place);
  }

  private static boolean isFunction(Doc doc) {
    return doc.isMap() && doc.hasKeyLike("Ref|Fn::.*");
  }

  private Doc evaluate(Doc doc, int depth) {
    if (!isFunction(doc)) {
      return doc;
    }
    if (depth > MOST_STEPS) {
      return Doc.ABSENT;
    }
    Map.Entry<String, Doc> call = doc.entries().entrySet().iterator().next();
    Doc argument = call.getValue();
    List<Doc> items = argument.items();
    IntFunction<Doc> item = i -> i < items.size() ? evaluate(items.get(i), depth + 1) : Doc.ABSENT;
    return switch (call.getKey()) {
      case "Ref" -> parameter(argument.text());
      case "Fn::FindInMap" ->
          template.at("Mappings", item.apply(0).text(), item.apply(1).text(), item.apply(2).text());
      case "Fn::Sub" -> substitute(items.isEmpty() ? argument : items.get(0));
      case "Fn::Base64" -> evaluate(argument, depth + 1);
      case "Fn::Join" ->
          doc.holding(
              item.apply(1).items().stream()
                  .map(
                      part ->
                          isFunction(part)
                              ? evaluate(part, depth + 1).or(part.holding("$")).text()
                              : part.rawText())
                  .collect(Collectors.joining(item.apply(0).rawText())));
      case "Fn::Equals" -> {
        Doc left = item.apply(0);
        Doc right = item.apply(1);
        yield left.isPresent() && right.isPresent()
            ? doc.holding(left.text().equals(right.text()))
            : Doc.ABSENT;
      }
      case "Fn::If" -> {
        Doc condition = evaluate(template.at("Conditions", item.apply(0).text()), depth + 1);
        yield condition.isPresent() ? item.apply(condition.isTrue() ? 1 : 2) : Doc.ABSENT;
      }
      default -> Doc.ABSENT;
    };
  }

  private Doc parameter(String name) {
    Doc parameter = template.at("Parameters", name);
    Doc value = parameter.at("Default");
    String type = parameter.at("Type").text();
    boolean hidden = parameter.at("NoEcho").isTrue() || type.startsWith("AWS::SSM");
    parameter.skip();
    if (hidden) {
      return Doc.ABSENT;
    }
    return type.contains("List") && value.isPresent()
        ? value.holding(Splitter.on(',').splitToList(value.joined(",")))
        : value;
  }

  private Doc substitute(Doc text) {
    return text.holding(
        Pattern.compile("\\$\\{(\\w+)}")
            .matcher(text.text())
            .replaceAll(
                name ->
                    Matcher.quoteReplacement(
                        parameter(name.group(1)).or(text.holding(name.group())).text())));
  }
}
