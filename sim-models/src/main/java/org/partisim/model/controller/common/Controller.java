package org.partisim.model.controller.common;

import org.partisim.model.probe.Cause;

/** One term of an active controller, as an administrator sees it. */
public interface Controller {
  /** Where it runs. */
  Server server();

  /** Makes a change. {@code done} runs once it is durable, or never if the term ends first. */
  void edit(Edit edit, Cause cause, Runnable done);
}
