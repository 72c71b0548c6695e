/**
 * The same loads on Partisim's kernel and on its peers. Events do no work besides scheduling, and
 * their delays are drawn beforehand. Read {@code Load} first.
 */
@NullMarked
package org.partisim.benchmarks.kernel;

import org.jspecify.annotations.NullMarked;
