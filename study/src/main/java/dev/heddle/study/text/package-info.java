/** Results as plain tables, for the terminal and the report. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study.text;

import org.jspecify.annotations.NullMarked;
