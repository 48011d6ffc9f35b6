package example;

import dev.heddle.api.extension.FabricView;
import dev.heddle.api.extension.PacketRoutingExtension;
import java.util.Map;

/** On a square mesh, port 2d leads up dimension d, and port 2d + 1 down. */
public class NegativeFirst implements PacketRoutingExtension {
    public String name() {
        return "negative_first";
    }

    public String summary() {
        return "Makes all steps downwards first, each by the port with more room.";
    }

    public Router fit(FabricView fabric, int channels, Map<String, Double> arguments) {
        int radix = (int) Math.sqrt(fabric.switches());
        int last = channels - 1;
        return head -> {
            int here = head.switchId();
            int there = fabric.switchOf(head.destination());
            int x = there % radix - here % radix;
            int y = there / radix - here / radix;
            int down = x < 0 || y < 0 ? 1 : 0;
            boolean mayGoAlongX = down == 1 ? x < 0 : x > 0;
            boolean mayGoAlongY = down == 1 ? y < 0 : y > 0;
            boolean goesAlongX =
                    mayGoAlongX && (!mayGoAlongY || head.credits(down, 0, last) >= head.credits(2 + down, 0, last));
            head.offer(goesAlongX ? down : 2 + down, 0, last);
        };
    }
}
