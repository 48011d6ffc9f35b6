package dev.heddle.interop.opensm;

import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of OpenSM 3.3. */
final class OpenSmKeys {
    static final Set<String> FLAGS = words("""
            accum_log_file allow_both_pkeys avoid_throttled_links babbling_port_policy congestion_control connect_roots
            consolidate_ipv6_snm_req daemon disable_multicast do_mesh_analysis drop_event_subscriptions enable_quirks
            exit_on_fatal force_heavy_sweep force_log_flush fsync_high_avail_files guid_routing_order_no_scatter
            honor_guid2lid_file ignore_other_sm ipoib_mcgroup_creation_validation keep_pkey_indexes lmc_esp0
            m_key_lookup mcgroup_join_validation no_clients_rereg no_partition_enforcement nue_include_switches perfmgr
            perfmgr_ignore_cas perfmgr_log_errors perfmgr_query_cpi perfmgr_redir perfmgr_rm_nodes perfmgr_xmit_wait_log
            port_profile_switch_nodes port_shifting qos quasi_ftree_indexing reassign_lids sa_db_dump single_thread
            sm_inactive suppress_sl2vl_mad_status_errors sweep_on_trap use_mfttop use_optimized_slvl
            use_original_extended_sa_rates_only use_ucast_cache""");

    static final Set<String> NUMBERS = words("""
            cc_key cc_max_outstanding_mads console_port fdr10 force_link_speed force_link_speed_ext force_link_width
            guid head_of_queue_lifetime lash_start_vl leaf_head_of_queue_lifetime leaf_vl_stall_count lmc
            local_phy_errors_threshold log_flags log_max_size long_transaction_timeout m_key m_key_lease_period
            m_key_protection_level max_msg_fifo_timeout max_op_vls max_reverse_hops max_smps_timeout max_wire_smps
            max_wire_smps2 nue_max_num_vls overrun_errors_threshold packet_life_time perfmgr_max_outstanding_queries
            perfmgr_sweep_time_s perfmgr_xmit_wait_threshold polling_retry_number sa_key scatter_ports sm_assigned_guid
            sm_key sm_priority sm_sl sminfo_polling_timeout subnet_prefix subnet_timeout sweep_interval
            transaction_retries transaction_timeout vl_stall_count""");

    /** Each line sets one service level's part, so they are repeated rightly. */
    static final Set<String> PER_LEVEL = words("""
            cc_ca_cong_setting_ccti_increase cc_ca_cong_setting_ccti_min cc_ca_cong_setting_ccti_timer
            cc_ca_cong_setting_trigger_threshold""");

    private static final Set<String> OTHERS = words("""
            cc_ca_cong_setting_control_map cc_ca_cong_setting_port_control cc_cct cc_sw_cong_setting_control_map
            cc_sw_cong_setting_credit_mask cc_sw_cong_setting_credit_starvation_return_delay
            cc_sw_cong_setting_credit_starvation_threshold cc_sw_cong_setting_marking_rate
            cc_sw_cong_setting_packet_size cc_sw_cong_setting_threshold cc_sw_cong_setting_victim_mask cn_guid_file
            console dump_files_dir event_db_dump_file event_plugin_name event_plugin_options guid_routing_order_file
            hop_weights_file ids_guid_file io_guid_file lfts_file lid_matrix_dump_file log_file log_prefix
            node_name_map_name part_enforce partition_config_file per_module_logging_file port_prof_ignore_file
            port_search_ordering_file prefix_routes_file qos_policy_file root_guid_file routing_engine sa_db_file
            torus_config""");

    static final SortedSet<String> ALL = Stream.of(
                    FLAGS.stream(),
                    NUMBERS.stream(),
                    PER_LEVEL.stream(),
                    OTHERS.stream(),
                    Stream.concat(Stream.of(OpenSmOptions.GENERAL), OpenSmOptions.PREFIXES.stream())
                            .flatMap(prefix -> OpenSmOptions.SUFFIXES.stream().map(prefix::concat)))
            .flatMap(keys -> keys)
            .collect(Collectors.toCollection(TreeSet::new));

    private OpenSmKeys() {}

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
