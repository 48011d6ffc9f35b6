/** The output of perftest, the OSU micro-benchmarks and nccl-tests. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.measurement;

import org.jspecify.annotations.NullMarked;
