package org.partisim.experiments.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.validation.ReferenceCase;
import org.partisim.model.spec.Names;
import org.partisim.model.spec.Scenario;

class MeasuredRangeTest {
  @Test
  void itClaimsOnlyWhatSomeBundledCaseMeasured() {
    List<Scenario> measured =
        ReferenceCase.all().stream()
            .filter(ReferenceCase::isMeasured)
            .map(each -> each.study().point(0).scenario())
            .toList();

    assertThat(measured).anyMatch(each -> each.cluster().brokers() >= MeasuredRange.BROKERS);
    assertThat(measured).anyMatch(each -> each.cluster().zones() >= MeasuredRange.ZONES);
    assertThat(measured)
        .anyMatch(each -> each.partitionCount() >= MeasuredRange.TRAFFIC_PARTITIONS);
    assertThat(measured)
        .map(each -> each.cluster().kafka().toString())
        .containsAll(MeasuredRange.VERSIONS);
    assertThat(measured)
        .map(each -> each.cluster().hardware().name())
        .containsAll(MeasuredRange.HARDWARE);
    assertThat(measured)
        .flatMap(Scenario::events)
        .map(event -> Names.of(event.action()))
        .containsAll(MeasuredRange.EVENTS);
  }
}
