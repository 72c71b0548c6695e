package org.partisim.experiments.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.partisim.experiments.sweep.LocalExecutor;
import org.partisim.experiments.sweep.Progress;

/** The quick reference cases, under the same pass rule as {@code partisim validate}. */
class RegressionTest {
  @ParameterizedTest
  @CsvSource({
    "detection, 0.10",
    "failover, 0.25",
    "footprint, 0.05",
    "produce, 0.25",
    "rebalance, 0.20",
    "safety, 0.25",
    "traffic, 0.25"
  })
  void staysCloseToRealClusters(String group, double medianLimit) throws Exception {
    List<Prediction> predictions =
        Prediction.of(
            ReferenceCase.inGroups(List.of(group)), new LocalExecutor(2), Progress.SILENT);
    GroupScore score = GroupScore.of(predictions, new GroupScore.Limits(medianLimit, 0.1)).get(0);
    assertThat(score.passes()).as("run: partisim validate " + group).isTrue();
  }
}
