/**
 * What the pages of {@code run}, {@code plan} and {@code compare} share. Their templates are in
 * {@code src/main/jte}, and are compiled with the program. Read {@code Pages} first.
 */
@NullMarked
package org.partisim.experiments.page;

import org.jspecify.annotations.NullMarked;
