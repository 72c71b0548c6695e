package org.partisim.model.protocol;

import org.partisim.model.infra.Call;

/** Where one group's requests arrive, on whichever broker they were sent to. */
public interface GroupPort {
  /** A group request or response without partitions, in bytes. */
  int MESSAGE_BYTES = 100;

  /** What each partition adds, at most. */
  int PARTITION_BYTES = 14;

  /** The partition of the offsets topic whose leader coordinates the group. */
  int offsetsPartition();

  void receive(BrokerProcess broker, GroupRequest request, Call<GroupResponse> call);

  static long bytes(int partitions) {
    return MESSAGE_BYTES + (long) PARTITION_BYTES * partitions;
  }
}
