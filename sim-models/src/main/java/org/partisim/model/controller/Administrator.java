package org.partisim.model.controller;

import static org.partisim.core.Time.MILLISECOND;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.partisim.core.Timer;
import org.partisim.model.controller.common.Controller;
import org.partisim.model.controller.common.ControllerContext;
import org.partisim.model.controller.common.Edit;
import org.partisim.model.controller.common.Plane;
import org.partisim.model.probe.Cause;

/** An admin client: it makes one request at a time, and repeats it to each new controller. */
final class Administrator {
  private static final long RETRY_NANOS = 500 * MILLISECOND;

  private record Order(Edit edit, Cause cause, Runnable done) {}

  private final ControllerContext context;
  private final Plane plane;
  private final ArrayDeque<Order> orders = new ArrayDeque<>();
  private final Timer retry = new Timer(this::sendFirst);
  private @Nullable Controller asked;

  Administrator(ControllerContext context, Plane plane) {
    this.context = context;
    this.plane = plane;
  }

  void request(Edit edit, Cause cause, Runnable done) {
    orders.add(new Order(edit, cause, done));
    sendFirst();
  }

  boolean isBusy() {
    return !orders.isEmpty();
  }

  private void sendFirst() {
    Order order = orders.peek();
    if (order == null) {
      return;
    }
    context.simulation().after(RETRY_NANOS, retry);
    Controller active = plane.active();
    if (active != null && active != asked) {
      asked = active;
      active.edit(
          order.edit, order.cause, () -> context.simulation().after(0, () -> onAnswer(order)));
    }
  }

  private void onAnswer(Order order) {
    if (order.equals(orders.peek())) {
      orders.remove();
      asked = null;
      order.done.run();
      sendFirst();
    }
  }
}
