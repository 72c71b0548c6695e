/**
 * YAML as a tree that remembers its lines, and typed keys that read it while gathering every
 * problem. Knows nothing of Kafka. Read {@code Field} first, then {@code Section}.
 */
@NullMarked
package org.partisim.experiments.scenario.tree;

import org.jspecify.annotations.NullMarked;
