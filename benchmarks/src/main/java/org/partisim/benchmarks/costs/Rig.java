package org.partisim.benchmarks.costs;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** A part of Kafka, set up so that one thread can drive it. */
interface Rig {
  /** Takes each step at each size, and throws if Kafka didn't do what the step claims. */
  void round(Samples samples) throws Exception;

  /** A folder that is deleted with the rig. */
  static Path scratchFolder(Closer closer) throws IOException {
    Path folder = Files.createTempDirectory("partisim-costs");
    closer.register(() -> Utils.delete(folder.toFile()));
    return folder;
  }
}
