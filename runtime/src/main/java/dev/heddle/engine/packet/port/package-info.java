/** What an output port does: credits, arbitration, borrowing, and sending from a switch or a host. */
@NullMarked
package dev.heddle.engine.packet.port;

import org.jspecify.annotations.NullMarked;
