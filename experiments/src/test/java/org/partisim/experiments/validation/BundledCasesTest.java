package org.partisim.experiments.validation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.partisim.experiments.scenario.Column;
import org.partisim.experiments.validation.ReferenceCase.Role;

class BundledCasesTest {
  private static final List<ReferenceCase> ALL = ReferenceCase.all();
  private static final List<ReferenceCase> MEASURED =
      ALL.stream().filter(ReferenceCase::isMeasured).toList();

  @Test
  void everyCaseNamesAScenarioAndAColumn() {
    assertThat(ALL)
        .isNotEmpty()
        .allSatisfy(
            each -> {
              assertThat(each.study().pointCount()).isEqualTo(1);
              assertThat(Column.named(each.metric()).name()).isEqualTo(each.metric());
              assertThat(each.role() != Role.KNOWN).isEqualTo(each.isMeasured());
            });
  }

  @Test
  void allFiguresOfASetUpHaveOneRole() {
    assertThat(
            MEASURED.stream()
                .collect(groupingBy(ReferenceCase::setUp, mapping(ReferenceCase::role, toSet()))))
        .allSatisfy((setUp, roles) -> assertThat(roles).as(setUp).hasSize(1));
  }

  @Test
  void aThirdOfEachGroupIsKeptOutOfFits() {
    assertThat(MEASURED.stream().collect(groupingBy(ReferenceCase::group)))
        .allSatisfy(
            (group, cases) ->
                assertThat(3 * setUps(cases, each -> !each.mayBeFitted()))
                    .as(group)
                    .isGreaterThanOrEqualTo(setUps(cases, each -> true)));
  }

  @Test
  void aLongestWriteCountsAsATimerOnlyAfterAFault() {
    assertThat(MEASURED)
        .filteredOn(each -> each.group().equals("failover") && each.metric().contains("max"))
        .isNotEmpty()
        .allSatisfy(
            each ->
                assertThat(FigureKind.of(each))
                    .isEqualTo(
                        each.setUp().contains("shutdown")
                            ? FigureKind.LONGEST_WRITE
                            : FigureKind.LONGEST_WRITE_AFTER_FAULT));
  }

  private static long setUps(List<ReferenceCase> cases, Predicate<ReferenceCase> wanted) {
    return cases.stream().filter(wanted).map(ReferenceCase::setUp).distinct().count();
  }
}
