package dev.heddle.interop.slurm

import java.util.List

import static extension dev.heddle.interop.common.Templates.*

/** The text of a topology.conf. */
package class SlurmTopologyTemplate {
    def static String topology(String fabric, List<SlurmSwitch> switches, List<SlurmSwitch> addedTops) {
        '''
            # The fabric «fabric», written by Heddle, for TopologyPlugin=topology/tree.
            «FOR it : switches»
                SwitchName=«name» «IF isLeaf»Nodes«ELSE»Switches«ENDIF»=«children»
            «ENDFOR»
            «FOR it : addedTops»
                # No real switch: it lets a job span these, which are connected otherwise than by a tree.
                SwitchName=«name» Switches=«children»
            «ENDFOR»
        '''.text
    }
}
