package org.partisim.experiments.importer;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.function.UnaryOperator;

/**
 * Finds Amazon MSK's resources and Kafka's topics in what {@code terraform show -json} prints, or
 * in a state file.
 */
final class Terraform {
  private final Source source;
  private final Msk msk;
  private final Inventory found;
  private boolean any;

  private Terraform(Source source, Msk msk, Inventory found) {
    this.source = source;
    this.msk = msk;
    this.found = found;
  }

  /** Returns whether the document was Terraform's. */
  static boolean read(Source source, Doc doc, Msk msk, Inventory found) {
    if (!doc.has("terraform_version", "format_version", "planned_values")) {
      return false;
    }
    Terraform terraform = new Terraform(source, msk, found);
    Doc root = doc.at(doc.has("planned_values") ? "planned_values" : "values", "root_module");
    if (root.isPresent() || doc.has("resources")) {
      terraform.readModule(root.or(doc));
    } else {
      doc.at("resource_changes")
          .items()
          .forEach(change -> terraform.readResource(change, change.at("change", "after")));
    }
    checkArgument(
        terraform.any,
        "Terraform's JSON has no aws_msk_cluster, aws_msk_configuration or kafka_topic");
    return true;
  }

  private void readModule(Doc module) {
    for (Doc resource : module.at("resources").items()) {
      if (resource.has("instances")) {
        resource
            .at("instances")
            .items()
            .forEach(instance -> readResource(resource, instance.at("attributes")));
      } else {
        readResource(resource, resource.at("values"));
      }
    }
    module.at("child_modules").items().forEach(this::readModule);
  }

  private void readResource(Doc resource, Doc values) {
    String type = resource.at("type").text();
    switch (resource.at("mode").text().equals("data") || !values.isPresent() ? "" : type) {
      case "aws_msk_cluster" -> msk.addCluster(source, values, UnaryOperator.identity());
      case "aws_msk_configuration" ->
          msk.addConfiguration(source, values.at("server_properties").text());
      case "kafka_topic" -> {
        checkArgument(values.at("name").isPresent(), "a kafka_topic needs a name");
        found
            .topic(values.at("name").text())
            .declare(
                values.at("partitions"),
                values.at("replication_factor"),
                values.at("config"),
                found.notes);
      }
      default -> {
        found.notes.otherResource(source, type);
        resource.skip();
        return;
      }
    }
    any = true;
  }
}
