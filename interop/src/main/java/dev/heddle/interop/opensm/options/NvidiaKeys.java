package dev.heddle.interop.opensm.options;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What NVIDIA's OpenSM adds. Its source is closed, so all of this comes from one options file that it wrote:
 * {@code conf/opensm_full.conf} in GitHub's linlinw5/rdma_ib_tutorial at c9e163fa.
 */
public final class NvidiaKeys {
    public static final List<String> ENGINES = List.of(
            "ar_updn",
            "ar_ftree",
            "ar_minhop",
            "ar_torus",
            "ar_dor",
            "dfp",
            "dfp2",
            "kdor-hc",
            "kdor-ghc",
            "chain",
            "pqft");

    /** Keys of both builds, to which NVIDIA's gives further values. */
    static final Set<String> WIDENED = Set.of("guid", "fdr10", "force_link_speed_ext");

    /** Where that file differs from the defaults of OpenSM 3.3.23. */
    public static final Map<String, String> DEFAULTS = Stream.of("""
            consolidate_ipv6_snm_req=TRUE drop_event_subscriptions=TRUE fdr10=255 force_log_flush=TRUE
            long_transaction_timeout=1000 max_msg_fifo_timeout=5000 max_op_vls=2 max_smps_timeout=300000
            max_wire_smps2=32 max_wire_smps=32 qos=TRUE routing_engine=ar_updn scatter_ports=8
            transaction_timeout=100 use_optimized_slvl=TRUE""".split("\\s+"))
            .map(word -> word.split("=", 2))
            .collect(Collectors.toUnmodifiableMap(parts -> parts[0], parts -> parts[1]));

    private static final String FLAGS = """
            aguid_inout_notice allow_sm_port_reset auto_join_hca_wo_topo=TRUE cache_ar_group_id=TRUE
            calculate_missing_routes=TRUE dfp_find_roots_color_algorithm disable_default_gi_support
            dor_hyper_cube_mode drop_subscr_on_report_fail=TRUE drop_unreachable_event_subscriptions=TRUE dump_ar
            enable_ar_by_device_cap=TRUE enable_ar_group_copy=TRUE enable_crashd=TRUE enable_inc_mc_routing
            enable_performance_logging=TRUE enable_queries_during_routing=TRUE enable_sm_port_failover
            enable_subnet_lst enable_virt_rec_ext=TRUE enable_vl_packing=TRUE
            enhanced_qos_vport0_unlimit_default_rl=TRUE find_roots_color_algorithm=TRUE get_mft_tables=TRUE
            hm_unhealthy_ports_checks=TRUE improved_lmc_path_distribution=TRUE load_inform_info_from_sadb=TRUE
            m_key_per_port mepi_cache_enabled=TRUE mlnx_enhanced_link_enable=TRUE multicast_optimization
            offsweep_balancing_enabled osm_stats_dump_per_sm_port=TRUE qos_config_vl_enabled reply_lid_smps_in_dr
            rereg_on_guid_migr respond_unknown_lid_traps router_policy_enabled sa_check_sgid_spoofing=TRUE
            sa_enhanced_trust_model sa_etm_allow_guidinfo_rec_by_vf=TRUE sa_etm_allow_untrusted_guidinfo_rec=TRUE
            sa_etm_allow_untrusted_proxy_requests=TRUE sa_pr_full_world_queries_allowed sm_db_dump=TRUE
            support_mepi_speeds=TRUE support_mlnx_enhanced_link sweep_every_hup_signal=TRUE tenants_policy_enabled
            topo_config_enabled updn_lid_tracking_converge_routes=TRUE updn_lid_tracking_mode
            updn_lid_tracking_prefer_total_routes use_optimized_port_mask_slvl=TRUE use_scatter_for_switch_lid
            validate_smps=TRUE""";

    /** One file does not tell which values these take, so any value passes. */
    private static final String OTHERS = """
            activity_report_subjects adaptive_timeout_sl_mask additional_gi_supporting_devices
            additional_mepi_force_devices adv_routing_engine aguid_default_hop_limit allowed_sm_guids ar_mode
            ar_sl_mask ar_transport_mask ar_tree_asymmetric_flow ar_tree_asymmetric_flow_threshold
            ar_tree_asymmetric_flow_threshold_limit cc_key_enable cc_key_lease_period cc_key_protect_bit
            client_rereg_mode congestion_control_policy_file consolidate_ipv4_mask default_mcg_mtu default_mcg_rate
            device_configuration_file dfp_down_up_turns_mode dfp_max_cas_on_spine enhanced_qos_policy_file
            fabric_mode_policy_file fabric_mode_profile fast_recovery_conf_file fast_recovery_enabled
            force_heavy_sweep_window force_link_speed_ext2 ftree_ca_order_dump_file gmp_threads
            gmp_traps_threads_num hbf_hash_fields hbf_hash_type hbf_seed hbf_seed_type hbf_sl_mask hbf_weights
            held_back_sw_file hm_ca_flapping_action hm_ca_illegal_action hm_ca_manual_action hm_ca_noisy_action
            hm_ca_reboot_action hm_ca_seterr_action hm_ca_unresponsive_action hm_num_flapping_sweeps
            hm_num_flapping_sweeps_window hm_num_illegal hm_num_no_resp_sweeps hm_num_no_resp_sweeps_window
            hm_num_reboots hm_num_set_err_sweeps hm_num_set_err_sweeps_window hm_num_traps hm_num_traps_period_secs
            hm_ports_health_policy_file hm_reboots_period_secs hm_sw_flapping_action hm_sw_illegal_action
            hm_sw_manual_action hm_sw_noisy_action hm_sw_reboot_action hm_sw_seterr_action hm_sw_unresponsive_action
            issu_mode issu_pre_upgrade_time issu_timeout key_mgr_seed lids_per_rtr master_sm_lid master_sm_priority
            max_alt_dr_path_retries max_cas_on_spine max_msg_fifo_len max_neighbor_mtu max_sa_reports_on_wire
            max_sa_reports_queued max_seq_redisc max_threads_per_core max_topologies_per_sw max_wire_smps_per_device
            mc_primary_root_guid mc_roots_file mc_secondary_root_guid mepi_enabled_speeds mlnx_congestion_control
            n2n_key_enable n2n_key_lease_period n2n_key_protect_bit n2n_max_outstanding_mads
            offsweep_balancing_window osm_perflog_dump_limit osm_stats_dump_limit osm_stats_interval
            override_create_mcg_sl pfrn_mask_clear_timeout pfrn_mask_force_clear_timeout pfrn_over_router_enabled
            pfrn_sl pgrp_policy_file plugin_name plugin_options port_ame_bit_change_action
            port_ext_speed2_change_action port_ext_speed_change_action port_mepi_speed_change_action
            port_mtu_change_action port_speed_change_action port_vl_change_action ppcc_algo_dir pqft_structure
            prism_an_lmc rch_policy_file reports router_policy_file routing_flags routing_threads_num
            rtr_aguid_enable rtr_pr_flow_label rtr_pr_mtu rtr_pr_rate rtr_pr_sl rtr_pr_tclass
            rtr_selection_algo_parameters rtr_selection_function rtr_selection_seed sa_db_dump_file
            sa_etm_max_num_event_subs sa_etm_max_num_mcgs sa_etm_max_num_srvcs sa_rate_threshold
            service_name2key_map_file sharp_enabled shield_mode sm_assign_guid_func smp_threads standalone
            subnet_lst_file suppress_mc_pkey_traps syslog_log_flags tenants_policy_file topo_config_file
            topo_policy_file verbose_bypass_policy_file virt_default_hop_limit virt_dump_file virt_enabled
            virt_max_ports_in_process vs_key_ci_protect_bits vs_key_enable vs_key_lease_period
            vs_max_outstanding_mads""";

    public static final SortedMap<String, OpenSmKeys.Key> ALL = OpenSmKeys.table(Stream.of(
            OpenSmKeys.keys(OptionType.FLAG, FLAGS),
            OpenSmKeys.keys(OptionType.TEXT, OTHERS),
            OpenSmKeys.keys(OptionType.UINT8, "max_op_vls_ca max_op_vls_sw max_op_vls_rtr"),
            OpenSmKeys.qosKeys(PortKind.BETWEEN_SWITCHES.prefix())));

    private NvidiaKeys() {}
}
