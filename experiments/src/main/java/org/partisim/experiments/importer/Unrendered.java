package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.regex.Pattern;

/** Recognises files that only say how to make a description of a cluster. */
final class Unrendered {
  private static final Pattern TERRAFORM =
      Pattern.compile(
          "^(resource\\h+\"?\\w+\"?|module|variable|provider)\\h+\"[\\w-]+\"\\h*\\{",
          Pattern.MULTILINE);
  private static final Pattern HELM_TEMPLATE =
      Pattern.compile("\\{\\{-?\\h*include |\\{\\{[^}\\n]{0,80}\\.(?:Values|Release)\\.");
  private static final String RENDER_TERRAFORM =
      "this is Terraform source, whose values only Terraform can work out. Import what this prints: terraform plan -out plan && terraform show -json plan";

  private Unrendered() {}

  /** Refuses Terraform's source and a chart's templates, with the command that renders them. */
  static void checkText(String text) {
    checkArgument(
        !(text.contains("\" {") || text.contains("\"{")) || !TERRAFORM.matcher(text).find(),
        RENDER_TERRAFORM);
    checkArgument(
        !text.contains("{{")
            || !text.contains("kind:")
            || !HELM_TEMPLATE.matcher(text).find()
            || text.contains("# Source: "),
        "this is a template of a Helm chart. Import what this prints: helm template NAME CHART");
  }

  /** The same for a document that no reader took. */
  static void checkDocument(Source source, Doc doc) {
    checkArgument(!doc.has("resource", "module"), RENDER_TERRAFORM);
    boolean values = !doc.has("kind") && (isOfChart(doc) || doc.hasValue(Unrendered::isOfChart));
    checkArgument(
        !values,
        "these look like Helm values, which mean something only with their chart. Import what this prints: helm template NAME CHART -f %s",
        source.name());
  }

  private static boolean isOfChart(Doc doc) {
    return doc.hasKeyLike(
        "replica(Count|s)|image|global|(full)?[nN]ameOverride|persistence|kraft|provisioning|heapOpts"
            + "|extraConfig|overrideConfiguration|configurationOverrides|controller|broker|zookeeper|cp-kafka");
  }
}
