package dev.heddle.interop.opensm

import dev.heddle.infiniband.qos.ArbitrationTables
import dev.heddle.infiniband.qos.Qos
import dev.heddle.interop.opensm.options.OpenSmOptions
import dev.heddle.interop.opensm.policy.PolicyExport
import dev.heddle.routing.opensm.OpenSmEngine
import dev.heddle.routing.opensm.OpenSmRouting
import dev.heddle.topology.NodeIdentities
import java.nio.file.Path
import java.util.Collection
import java.util.List
import java.util.Optional

import static extension dev.heddle.interop.common.Templates.*

/** An opensm.conf made from a model, and a model's {@code qos} made from an opensm.conf. */
package class OpenSmTemplates {
    /** The levels that the qos does not name go with the fallback. */
    def static String options(String fabric, int lmc, int lanes, ArbitrationTables hosts, ArbitrationTables switches,
            Qos qos, Optional<Qos.Level> fallback, List<Integer> map, Optional<OpenSmRouting> routing,
            Collection<String> policyFiles) {
        '''
            # The lanes of the fabric «fabric», written by Heddle.«IF !routing.present» Routes are not set here: see `heddle export tables`.«ENDIF»
            # To merge this into another file, remove that file's qos_ lines first: specific prefixes hide general ones.
            qos TRUE
            lmc «lmc»
            # A code: 1, 2, 3, 4 and 5 mean 1, 2, 4, 8 and 15 lanes.
            max_op_vls «PortCapabilities.LANES_OF_CODE.indexOf(lanes) + 1»
            qos_max_vls «lanes»
            «option('high_limit', hosts.highLimit, switches.highLimit)»
            «option('vlarb_high', PortQosSettings.format(hosts.high), PortQosSettings.format(switches.high))»
            «option('vlarb_low', PortQosSettings.format(hosts.low), PortQosSettings.format(switches.low))»
            «FOR level : qos.levels.filter[name != 'SL' + number]»
                # Level «level.number» is «level.name».
            «ENDFOR»
            «IF fallback.present && qos.levels.size < PortQosSettings.LEVELS»
                # Any other level travels with «fallback.get.name».
            «ENDIF»
            qos_sl2vl «map.join(',')»
            «IF !policyFiles.empty»
                # OpenSM looks for what follows in its working folder, and runs without it if it is not there.
                # Write the whole path once each file is in place.
                «IF policyFiles.contains(PolicyExport.PARTITIONS_FILE)»partition_config_file «PolicyExport.PARTITIONS_FILE»«ENDIF»
                «IF policyFiles.contains(PolicyExport.QOS_POLICY_FILE)»qos_policy_file «PolicyExport.QOS_POLICY_FILE»«ENDIF»
            «ENDIF»
            «IF routing.present»
                routing_engine «routing.get.engines.join(',')»
                «IF !routing.get.rootGuids.empty»
                    # OpenSM looks for this file in its working folder. Write the whole path once the file is in place.
                    root_guid_file «OpenSmExport.ROOTS_FILE»
                «ENDIF»
            «ENDIF»
        '''.text
    }

    def static String roots(String fabric, List<Long> guids) {
        '''
            # The top switches of the fabric «fabric», written by Heddle.
            «FOR guid : guids»
                «NodeIdentities.format(guid)»
            «ENDFOR»
        '''.text
    }

    def static String routing(Path file, List<OpenSmEngine> engines, List<String> roots) {
        '''
            // The routing engines of «file.fileName.oneLine». To use them, write `routing = opensm_routing` in the fabric.
            «IF roots.empty»
                param opensm_routing = opensm(«engines.join(', ')»)
            «ELSE»
                param opensm_routing = opensm(«engines.join(', ')», roots = [
                «FOR guid : roots SEPARATOR ','»
                    «'  '»"«guid»"
                «ENDFOR»
                ])
            «ENDIF»
        '''.text
    }

    def private static option(String suffix, Object hosts, Object switches) '''
        «IF hosts == switches»
            «OpenSmOptions.GENERAL»«suffix» «hosts»
        «ELSE»
            «FOR prefix : OpenSmOptions.PREFIXES»
                «prefix»«suffix» «IF prefix == 'qos_ca_'»«hosts»«ELSE»«switches»«ENDIF»
            «ENDFOR»
        «ENDIF»
    '''

    def static String qos(Path file, PortCapabilities ports, boolean isOn, Collection<Integer> lanes,
            List<Integer> levels, List<Integer> leftOut, PortQosSettings hosts, PortQosSettings switches) {
        '''
            // Imported from «file.fileName.oneLine»: what OpenSM programs on ports of «ports.lanes» lanes and «ports.tableCapacity» table entries.
            // It applies only to a fabric that names it: write `qos = OpenSm` there.
            «IF !isOn»
                // That file does not turn QoS on, so this holds only if OpenSM is started with -Q.
            «ENDIF»
            «IF !leftOut.empty»
                // Left out as discarded or never served: «QosOptionRules.named('level', leftOut)».
            «ENDIF»

            qos OpenSm {
              «FOR lane : lanes»
                  lane VL«lane» = «lane»
              «ENDFOR»

              «FOR level : levels»
                  level SL«level» = «level» on VL«hosts.map.get(level)»
              «ENDFOR»
            «FOR block : arbitrationBlocks(ports, hosts.tables, switches.tables)»

                «'  '»«block.key» {
                «'  '»  high = «block.value.high.entries»
                «'  '»  low = «block.value.low.entries»
                «'  '»  high_limit = «block.value.highLimit»
                «'  '»}
            «ENDFOR»
            }
        '''.text
    }

    /** A port with one lane does not arbitrate. */
    def private static arbitrationBlocks(PortCapabilities ports, ArbitrationTables hosts, ArbitrationTables switches) {
        if (ports.lanes == 1) #[]
        else if (hosts == switches) #['arbitration' -> hosts]
        else #['arbitration on hosts' -> hosts, 'arbitration on switches' -> switches]
    }

    def private static entries(List<ArbitrationTables.Slot> table) {
        '''[«FOR slot : table.filter[weight > 0] SEPARATOR ', '»VL«slot.lane»: «slot.weight»«ENDFOR»]'''
    }
}
