/** Many runs: executing them on threads, and their results by study. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study;

import org.jspecify.annotations.NullMarked;
