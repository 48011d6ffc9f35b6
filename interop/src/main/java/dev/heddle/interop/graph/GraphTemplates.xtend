package dev.heddle.interop.graph

import dev.heddle.layout.Rack
import dev.heddle.topology.Network
import java.nio.file.Path
import java.util.List
import java.util.Map

import static extension dev.heddle.interop.common.Templates.*

/** The model of an imported graph, and a fabric as a graph for Graphviz. */
package class GraphTemplates {
    /** Each link is the numbers of its two switches. Hosts are either added to each switch, or placed one by one. */
    def static String model(Path file, int switches, int hostsPerSwitch, int placedHosts,
            Map<Integer, Integer> switchOfHost, List<int[]> links) {
        '''
            // Imported from «file.fileName.oneLine».

            fabric Graph {
              switch s[«switches»]
              «IF hostsPerSwitch == 1»
                  host node[«switches»]
                  for i in 0..«switches - 1» { link node[i] -- s[i] }
              «ELSEIF hostsPerSwitch > 1»
                  host node[«switches * hostsPerSwitch»]
                  for i in 0..«switches - 1», j in 0..«hostsPerSwitch - 1» { link node[i * «hostsPerSwitch» + j] -- s[i] }
              «ELSEIF placedHosts > 0»
                  host node[«placedHosts»]
                  «FOR host : switchOfHost.entrySet»
                      link node[«host.key»] -- s[«host.value»]
                  «ENDFOR»
              «ENDIF»
              «FOR link : links»
                  link s[«link.get(0)»] -- s[«link.get(1)»]
              «ENDFOR»
            }
        '''.text
    }

    /** Each link is given by one of its ports. Each rack becomes a cluster. */
    def static String dot(String name, Network network, List<Rack> racks, int[] links, boolean withHosts) {
        '''
            graph "«name»" {
              node [shape=box]
              «FOR rack : racks.indexed»
                  subgraph cluster_«rack.key» {
                    label="rack «rack.value.name»"
                    «nodes(network, rack.value.switches, rack.value.hosts, withHosts)»
                  }
              «ENDFOR»
              «IF racks.empty»
                  «nodes(network, 0 ..< network.switches, (0 ..< network.switches).flatMap[network.hostsAt(it).toList], withHosts)»
              «ENDIF»
              «FOR port : links»
                  "«network.ownerName(port)»" -- "«network.ownerName(network.peer(port))»"
              «ENDFOR»
            }
        '''.text
    }

    def private static nodes(Network network, Iterable<Integer> switches, Iterable<Integer> hosts, boolean withHosts) '''
        «FOR switchId : switches»
            "«network.switchNames.name(switchId)»"
        «ENDFOR»
        «IF withHosts»
            «FOR host : hosts»
                "«network.hostNames.name(host)»" [shape=ellipse]
            «ENDFOR»
        «ENDIF»
    '''
}
