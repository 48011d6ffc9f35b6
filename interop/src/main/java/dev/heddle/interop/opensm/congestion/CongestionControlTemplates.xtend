package dev.heddle.interop.opensm.congestion

import dev.heddle.throttle.CongestionControl
import java.nio.file.Path
import java.util.Locale

import static extension dev.heddle.interop.common.Templates.*

/** Congestion control as OpenSM's options, and as a model's throttle. */
package class CongestionControlTemplates {
    /** OpenSM reads at most 1,022 bytes of a line, so the table is written without spaces. */
    def static String options(CongestionControl it, int controlMap, String victimMask, int timer) {
        '''

            # Congestion control, for all service levels. OpenSM calls these options experimental.
            congestion_control TRUE
            cc_sw_cong_setting_control_map «controlMap»
            cc_sw_cong_setting_victim_mask 0x«victimMask»
            cc_sw_cong_setting_threshold «threshold»
            cc_sw_cong_setting_packet_size «packetSize»
            cc_sw_cong_setting_marking_rate «markingRate»
            cc_ca_cong_setting_port_control «IF control == CongestionControl.Scope.LEVEL»1«ELSE»0«ENDIF»
            cc_ca_cong_setting_control_map 0xFFFF
            «FOR level : 0 .. 15»
                cc_ca_cong_setting_ccti_timer «level» «timer»
                cc_ca_cong_setting_ccti_increase «level» «cctiIncrease»
                cc_ca_cong_setting_ccti_min «level» «cctiMin»
            «ENDFOR»
            cc_cct «FOR delay : cct SEPARATOR ','»«delay.shift»:«delay.multiplier»«ENDFOR»
        '''.text
    }

    def static String param(Path file, CongestionControl it) {
        '''
            // The congestion control of «file.fileName.oneLine». To use it, write `throttle = opensm_throttle` in an experiment.
            param opensm_throttle = congestion_control(
              threshold = «threshold», marking_rate = «markingRate», packet_size = «packetSize», victim_ports = «victimPorts»,
              control = «control.name.toLowerCase(Locale.ROOT)», ccti_timer = «statedTimer.get», ccti_increase = «cctiIncrease», ccti_min = «cctiMin»,
              cct = [«FOR delay : cct SEPARATOR ', '»«delay.shift»: «delay.multiplier»«ENDFOR»])
        '''.text
    }
}
