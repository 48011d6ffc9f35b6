/** Heddle against published measurements of InfiniBand hardware. */
@NullMarked
package dev.heddle.benchmark.hardware;

import org.jspecify.annotations.NullMarked;
