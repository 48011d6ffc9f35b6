package dev.heddle.interop.ibsim

import dev.heddle.infiniband.link.PortHardware
import dev.heddle.plan.FabricPlan
import dev.heddle.topology.Network
import dev.heddle.topology.NodeIdentities
import java.util.List

import static extension dev.heddle.interop.common.Templates.*

/** The text of an ibsim net file. ibsim reads the LIDs and the rates from what look like comments. */
package class IbsimTemplate {
    val String fabricName
    val Network network
    val PortHardware hardware
    val NodeIdentities identities
    val IbsimNodes nodes
    val int[] lids

    new(FabricPlan fabric) {
        fabricName = fabric.name
        network = fabric.network
        hardware = fabric.subnet.orElseThrow.hardware
        identities = fabric.identities
        nodes = new IbsimNodes(fabric, identities)
        lids = identities.lids(hardware.standard.lmc)
    }

    def String netFile(String fileName) {
        val devices = nodes.devices
        val ports = devices.fold(1)[sum, device|sum + nodes.ports(device) + 1]
        val sizes = '''-N «devices.size + 1» -S «network.switches + 1» -P «ports» -L «NodeIdentities.MAX_LID + 1»'''
        '''
            # The fabric «fabricName», written by Heddle. Start it with: ibsim -s -n «sizes» «fileName»
            «FOR device : devices»

                «header(device, device.head)»
                «FOR port : device.flatMap[network.linkedPorts(it).boxed.toList]»
                    «link(port, network.peer(port))»
                «ENDFOR»
            «ENDFOR»
        '''.text
    }

    def private header(List<Integer> device, int node) '''
        «IF node < network.switches»
            switchguid=«NodeIdentities.format(nodes.nodeGuid(node))»
            Switch «nodes.ports(device)» «nodes.name(node)» # "«nodes.description(node)»" base port 0 lid «lids.get(node)» lmc 0
        «ELSE»
            caguid=«NodeIdentities.format(nodes.nodeGuid(node))»
            Ca «nodes.ports(device)» «nodes.name(node)» # "«nodes.description(node)»"
        «ENDIF»
    '''

    def private link(int port, int peer) {
        val peerName = nodes.name(network.node(peer))
        val own = '''lid «lids.get(network.node(port))» lmc «hardware.standard.lmc» «peerName» '''
        val comment = '''«IF network.isEndpoint(port)»«own»«ENDIF»lid «lids.get(network.node(peer))» «hardware.link(port)»'''
        '''[«identities.portNumber(port)»] «peerName»[«identities.portNumber(peer)»] # «comment»'''
    }
}
