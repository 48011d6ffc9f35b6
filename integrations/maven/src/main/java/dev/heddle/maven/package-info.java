/** The goals of the Maven plug-in. Their names and parameters are offered, and their classes are not. */
@NullMarked
package dev.heddle.maven;

import org.jspecify.annotations.NullMarked;
