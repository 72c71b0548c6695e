package org.partisim.spark;

import java.util.Properties;
import org.partisim.experiments.sweep.Executor;

/** What {@code --spark} finds on the class path. */
public final class SparkProvider implements Executor.Provider {
  @Override
  public Executor on(String master) {
    // These are read when Spark's first class loads. Under spark-submit, its own settings hold.
    Properties properties = System.getProperties();
    properties.putIfAbsent(
        "log4j2.configurationFile", "classpath:org/partisim/spark/log4j2.properties");
    properties.putIfAbsent("slf4j.internal.verbosity", "ERROR");
    return new SparkExecutor(master);
  }
}
