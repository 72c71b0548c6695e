package org.partisim.experiments.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.partisim.model.result.Bottleneck;
import org.partisim.model.result.Notice;

/** What a run found beside its figures, as data: a line of {@code findings.jsonl}. */
public record Diagnosis(@Nullable Bottleneck bottleneck, List<Notice> notices) {}
