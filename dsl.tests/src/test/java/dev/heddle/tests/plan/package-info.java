/** Tests of racks, parts, bills and designs. */
@NullMarked
package dev.heddle.tests.plan;

import org.jspecify.annotations.NullMarked;
