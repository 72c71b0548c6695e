/**
 * Runs the autoscaling policies: it takes their readings from the cluster, and carries out their
 * decisions. Read {@code Autoscalers} first.
 */
@NullMarked
package org.partisim.model.operations.autoscaling;

import org.jspecify.annotations.NullMarked;
