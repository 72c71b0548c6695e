package org.partisim.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.broadcast.Broadcast;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Run;
import scala.Function1;
import scala.collection.Iterator;

/** What a worker does with its share of the runs: the same as one local thread. */
record SimulationTask(Broadcast<List<PortableStudy>> studies)
    implements Function1<Iterator<Run>, Map<Run, byte[]>>, Serializable {
  @Override
  public Map<Run, byte[]> apply(Iterator<Run> share) {
    List<Run> runs = new ArrayList<>();
    share.foreach(runs::add);
    Map<Run, byte[]> results = new LinkedHashMap<>();
    new LocalExecutor(1)
        .execute(studies.value().stream().map(PortableStudy::get).toList(), runs, results::put);
    return results;
  }
}
