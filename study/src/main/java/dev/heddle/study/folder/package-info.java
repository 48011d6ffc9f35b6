/** The folder of {@code run --out}: its configurations, results and CSV tables. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study.folder;

import org.jspecify.annotations.NullMarked;
