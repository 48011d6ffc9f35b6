/** The HTML report. Internal. */
@NullMarked
package dev.heddle.cli.report;

import org.jspecify.annotations.NullMarked;
