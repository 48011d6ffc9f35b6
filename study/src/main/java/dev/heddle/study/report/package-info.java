/** The HTML report and its charts. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study.report;

import org.jspecify.annotations.NullMarked;
