package dev.heddle.interop.opensm.policy

import com.google.common.collect.Lists
import dev.heddle.infiniband.policy.SubnetPolicy
import dev.heddle.value.Value
import java.nio.file.Path
import java.util.List

import static extension dev.heddle.interop.common.Templates.*

/** OpenSM's partitions and QoS policy made from a model, and a model's {@code policy} made from those. */
package class PolicyTemplates {
    static val VALUES_ON_LINE = 4

    /** OpenSM misreads a semicolon that stands alone on its line. */
    def static String partitions(String fabric, SubnetPolicy subnet, PolicyExport export) {
        '''
            # The partitions of the fabric «fabric», written by Heddle.
            «FOR key : subnet.keys»

                «export.header(key)» :
                «'    '»«export.members(key).join(',\n    ')»;
            «ENDFOR»
        '''.text
    }

    /** OpenSM ignores the case of names, so groups and levels go by numbers. */
    def static String qosPolicy(String fabric, SubnetPolicy subnet, PolicyExport export) {
        val applications = subnet.policy.applications
        val groups = export.groups
        '''
            # The QoS policy of the fabric «fabric», written by Heddle.
            «IF !groups.empty»

                port-groups
                    «FOR group : groups.entrySet»
                        port-group
                            name: «group.key»
                            «FOR guid : export.guids(group.value)»
                                port-guid: «guid»
                            «ENDFOR»
                        end-port-group
                    «ENDFOR»
                end-port-groups
            «ENDIF»

            qos-levels
                «level('default', subnet.policy.defaultLevel.get)»
                «FOR number : applications.map[level].toSet.sort»
                    «level('sl' + number, number)»
                «ENDFOR»
            end-qos-levels

            qos-match-rules
                «FOR rule : applications.indexed»
                    qos-match-rule
                        use: «rule.value.name»
                        «IF !rule.value.services.empty»service-id: «rule.value.services»«ENDIF»
                        «IF !rule.value.classes.empty»qos-class: «rule.value.classes»«ENDIF»
                        «IF !rule.value.keys.empty»pkey: «rule.value.keys»«ENDIF»
                        «IF groups.containsKey('from' + rule.key)»source: from«rule.key»«ENDIF»
                        «IF groups.containsKey('to' + rule.key)»destination: to«rule.key»«ENDIF»
                        qos-level-name: sl«rule.value.level»
                    end-qos-match-rule
                «ENDFOR»
            end-qos-match-rules
        '''.text
    }

    def private static level(String name, int number) '''
        qos-level
            name: «name»
            sl: «number»
        end-qos-level
    '''

    def static String model(List<Path> files, PolicyDraft draft) {
        '''
            // Imported from «files.map[fileName.oneLine].join(' and ')». It applies only to a fabric that names it: write `policy = «PolicyDraft.NAME»` there.

            policy «PolicyDraft.NAME» {
              «FOR setting : draft.properties.fields»
                  «setting»
              «ENDFOR»
              «FOR partition : draft.partitions»
                  «block('partition', partition)»
              «ENDFOR»
              «FOR application : draft.applications»
                  «block('application', application)»
              «ENDFOR»
            }
        '''.text
    }

    def private static block(String keyword, PolicyDraft.Block block) '''
        «keyword» «block.name» {
          «FOR setting : block.fields»
              «setting.key» = «wrapped(setting.value)»
          «ENDFOR»
        }
    '''

    def private static wrapped(Value value) {
        if (value instanceof Value.Sequence) {
            if (value.elements.size > VALUES_ON_LINE) {
                return Lists.partition(value.elements, VALUES_ON_LINE).join('[\n  ', ',\n  ', '\n]')[join(', ')]
            }
        }
        value.toString
    }
}
