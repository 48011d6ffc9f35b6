/** What stands on a floor: the devices of its fabrics, and its named racks. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.layout.floor;

import org.jspecify.annotations.NullMarked;
