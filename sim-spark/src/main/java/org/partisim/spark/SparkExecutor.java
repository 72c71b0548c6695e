package org.partisim.spark;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkDriverExecutionException;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.partisim.experiments.scenario.BadInputException;
import org.partisim.experiments.scenario.Study;
import org.partisim.experiments.sweep.Executor;
import org.partisim.experiments.sweep.Run;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/**
 * Simulates runs on a Spark cluster. A run depends on nothing but its scenario and seed, so Spark
 * may repeat the tasks of a lost worker anywhere. Results are handed on as each task ends, which
 * keeps the driver's memory flat and lets an interrupted sweep carry on.
 */
final class SparkExecutor implements Executor {
  /** Beyond this many, runs share tasks, because the driver keeps a record of every task. */
  private static final int MAX_TASKS = 20_000;

  private final String master;

  /** Kept from one call to the next, since a plan makes many. */
  private @Nullable JavaSparkContext context;

  SparkExecutor(String master) {
    this.master = master;
  }

  @Override
  public void execute(List<Study> studies, List<Run> runs, BiConsumer<Run, byte[]> finished) {
    if (context == null) {
      StandaloneMaster.checkReachable(master);
    }
    // Spark's exceptions are checked, but being Scala it declares none: hence the wide catch.
    try {
      JavaSparkContext spark = connect(studies.get(0));
      List<PortableStudy> portable = new ArrayList<>();
      studies.forEach(study -> portable.add(new PortableStudy(study)));
      spark
          .sc()
          .runJob(
              spark.parallelize(runs, Math.min(runs.size(), MAX_TASKS)).rdd(),
              new SimulationTask(spark.broadcast(portable)),
              (Object task, Map<Run, byte[]> results) -> {
                results.forEach(finished);
                return BoxedUnit.UNIT;
              },
              ClassTag.apply(Map.class));
    } catch (Exception e) {
      if (e instanceof SparkDriverExecutionException && e.getCause() != null) {
        Throwables.throwIfUnchecked(e.getCause());
      }
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new BadInputException("--spark " + master + ": " + reason, e);
    }
  }

  private JavaSparkContext connect(Study study) throws IOException, URISyntaxException {
    if (context == null) {
      JavaSparkContext spark = new JavaSparkContext(settings(study));
      context = spark;
      if (!spark.isLocal()) {
        ProgramJars.list().forEach(jar -> spark.addJar(jar.toUri().toString()));
      }
    }
    return context;
  }

  @Override
  public void close() {
    if (context != null) {
      context.close();
      context = null;
    }
  }

  /** Defaults give way to spark-submit's options and to {@code -Dspark.*} in JAVA_OPTS. */
  private SparkConf settings(Study study) {
    SparkConf settings =
        new SparkConf()
            .setMaster(master)
            .setAppName("partisim " + study.name())
            .setIfMissing("spark.ui.enabled", "false")
            .setIfMissing("spark.ui.showConsoleProgress", "false")
            // Spark would count the results together, although none is kept.
            .setIfMissing("spark.driver.maxResultSize", "0");
    if (master.startsWith("local")) {
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
    }
    return settings;
  }
}
