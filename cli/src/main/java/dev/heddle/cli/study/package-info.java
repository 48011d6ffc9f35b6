/** A study's results, and the folder that stores them. Internal. */
@NullMarked
package dev.heddle.cli.study;

import org.jspecify.annotations.NullMarked;
