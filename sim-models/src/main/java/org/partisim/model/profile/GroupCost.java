package org.partisim.model.profile;

/** What consumer groups cost. The values and their origins are in {@code group-costs.yaml}. */
public enum GroupCost implements Figure {
  GROUP_REQUEST("Coordinator's CPU per heartbeat, join, sync, commit or offset request."),
  STORE_OFFSET("Coordinator's CPU per partition of a commit."),
  COMMIT_REQUEST("Consumer's CPU to send a commit and read its answer."),
  COMMIT_OFFSET("Consumer's CPU per owned partition to send a commit and read its answer."),
  ASSIGN_PARTITION("CPU per partition to compute and encode a group's assignment."),
  HAND_OVER_PARTITION("Consumer's CPU per partition that it gains or gives up."),
  CONSUMER_START("Delay, not CPU, from creating a consumer until its first request.");

  private final String meaning;

  GroupCost(String meaning) {
    this.meaning = meaning;
  }

  @Override
  public Quantity quantity() {
    return Quantity.TIME;
  }

  @Override
  public String meaning() {
    return meaning;
  }
}
