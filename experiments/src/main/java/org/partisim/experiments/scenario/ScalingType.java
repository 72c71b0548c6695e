package org.partisim.experiments.scenario;

import com.google.common.collect.Streams;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.partisim.experiments.scenario.tree.Field;
import org.partisim.experiments.scenario.tree.Findings;
import org.partisim.experiments.scenario.tree.Key;
import org.partisim.experiments.scenario.tree.Nearest;
import org.partisim.experiments.scenario.tree.Node;
import org.partisim.experiments.scenario.tree.Schemas;
import org.partisim.experiments.scenario.tree.Type;
import org.partisim.experiments.scenario.tree.Types;
import org.partisim.model.autoscale.Option;
import org.partisim.model.autoscale.Policies;
import org.partisim.model.autoscale.Policy;
import org.partisim.model.autoscale.Target;
import org.partisim.model.spec.ScalingSpec;

/** An {@code autoscale} map: a policy and its options, which the policy itself defines. */
record ScalingType(Target target) implements Type<Optional<ScalingSpec>> {
  private static final String POLICY = "policy";
  private static final String NONE = "none";

  static Key<Optional<ScalingSpec>> key(Target target, String meaning) {
    return Key.of("autoscale", new ScalingType(target), NONE, meaning);
  }

  @Override
  public String expected() {
    return "none, or a map with a policy and its options";
  }

  @Override
  public Map<String, Node> asMap(Node node) {
    return node instanceof Node.Scalar ? Map.of(POLICY, node) : node.entries();
  }

  @Override
  public Optional<ScalingSpec> read(Field field) {
    Map<String, String> options = new LinkedHashMap<>();
    asMap(field.node()).forEach((name, value) -> flatten(name, value, options));
    String policy = options.remove(POLICY);
    if (policy == null) {
      throw field.invalid("'policy' is missing: expected " + String.join(" or ", policyNames()));
    }
    if (policy.equalsIgnoreCase(NONE)) {
      return Optional.empty();
    }
    try {
      checkNames(field, Policies.named(target, policy), options.keySet());
      return Optional.of(Policies.check(target, new ScalingSpec(policy, options)));
    } catch (IllegalArgumentException e) {
      throw field.invalid(String.valueOf(e.getMessage()));
    }
  }

  private static void checkNames(Field field, Policy policy, Set<String> stated) {
    List<String> known = Policies.options(policy).stream().map(Option::name).toList();
    for (String name : stated) {
      if (!known.contains(name.replaceAll("\\.\\d+(?=\\.|$)", ".N"))) {
        throw field
            .at(name)
            .invalid("unknown option of " + policy.name() + "; " + Nearest.hint(name, known));
      }
    }
  }

  private static void flatten(String name, Node node, Map<String, String> options) {
    if (node instanceof Node.Scalar scalar) {
      options.put(name, scalar.text().strip());
    } else if (node instanceof Node.Sequence list) {
      for (int i = 0; i < list.items().size(); i++) {
        flatten(name + "." + i, list.items().get(i), options);
      }
    } else {
      node.entries().forEach((key, value) -> flatten(name + "." + key, value, options));
    }
  }

  /** The rest of the path is one option. Being last in the map, it overrides a nested one. */
  @Override
  public Step step(Field field, String path) {
    return new Step(path, Types.TEXT, true);
  }

  @Override
  public Node resolve(Field field, Resolution resolution) {
    Map<String, Node> entries = new LinkedHashMap<>();
    if (resolution.withDefaults()
        && !resolution.sweptKeys().contains(POLICY)
        && Findings.attempt(() -> field.as(this))) {
      field
          .as(this)
          .ifPresent(
              spec -> {
                entries.put(POLICY, Node.scalar(spec.policy()));
                spec.options().forEach((name, value) -> entries.put(name, Node.scalar(value)));
              });
    }
    return entries.isEmpty() ? field.node() : Node.mapping(entries);
  }

  private List<String> policyNames() {
    return Streams.stream(Policies.all(target)).map(Policy::name).toList();
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put(POLICY, Schemas.text(policyNames()));
    for (Policy policy : Policies.all(target)) {
      for (Option option : Policies.options(policy)) {
        properties.putIfAbsent(
            option.name().replace(".N", ".0"), Map.of("description", option.meaning()));
      }
    }
    // Options may also be nested, and a policy on the class path brings its own.
    return Schemas.either(Schemas.text(List.of(NONE)), Schemas.object(properties, true));
  }
}
