/**
 * What an operator, a deployment or a fault does to a cluster: the scenario's events, carried out
 * step by step. What they cause is measured in {@code analysis}. Read {@code Operations} first.
 */
@NullMarked
package org.partisim.model.operations;

import org.jspecify.annotations.NullMarked;
