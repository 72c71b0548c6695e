/**
 * Turns a user's own files, or a live cluster, into a commented scenario. Each reader adds what it
 * finds to an {@code Inventory}; the gaps are then filled with stated assumptions. Only settings
 * that the model acts on are copied, so secrets cannot pass, and no address found in a file is
 * contacted. Read {@code Importer} first.
 */
@NullMarked
package org.partisim.experiments.importer;

import org.jspecify.annotations.NullMarked;
