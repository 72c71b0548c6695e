package org.partisim.model.controller.zookeeper;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.metadata.PartitionState;
import org.partisim.model.probe.Cause;

/**
 * The writes that an edit needs. Each is decided again as it lands, which stands for ZooKeeper's
 * version check and a retry.
 */
final class Writes {
  private final ControllerContext context;
  private final Edit edit;
  private final IntPredicate active;
  private final IntList changing = new IntArrayList();

  Writes(ControllerContext context, Edit edit, IntPredicate active) {
    this.context = context;
    this.edit = edit;
    this.active = active;
    for (int partition : edit.partitions().toIntArray()) {
      if (change(partition) != null) {
        changing.add(partition);
      }
    }
  }

  int count() {
    return changing.size();
  }

  void send(ZkSession session, int window, Cause cause, Runnable done) {
    session.write(
        count(),
        window,
        index -> {
          PartitionState next = change(changing.getInt(index));
          if (next != null) {
            context.commit(next, cause);
          }
        },
        done);
  }

  private @Nullable PartitionState change(int partition) {
    PartitionState state = context.history().stateAt(partition, context.history().end());
    PartitionState next = edit.rule().apply(partition, state, active);
    return next == state ? null : next;
  }
}
