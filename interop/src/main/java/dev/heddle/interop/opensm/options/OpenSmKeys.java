package dev.heddle.interop.opensm.options;

import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The keys of OpenSM 3.3.23 with their types, as in its {@code osm_subnet.c}. A default other than 0 or FALSE follows an equals sign. */
public final class OpenSmKeys {
    private static final String FLAGS = """
            accum_log_file=TRUE allow_both_pkeys avoid_throttled_links babbling_port_policy congestion_control
            connect_roots consolidate_ipv6_snm_req daemon disable_multicast do_mesh_analysis
            drop_event_subscriptions enable_quirks exit_on_fatal=TRUE force_heavy_sweep force_log_flush
            fsync_high_avail_files=TRUE guid_routing_order_no_scatter honor_guid2lid_file ignore_other_sm
            ipoib_mcgroup_creation_validation=TRUE keep_pkey_indexes=TRUE lmc_esp0 m_key_lookup=TRUE
            mcgroup_join_validation=TRUE no_clients_rereg no_partition_enforcement nue_include_switches perfmgr
            perfmgr_ignore_cas perfmgr_log_errors=TRUE perfmgr_query_cpi=TRUE perfmgr_redir=TRUE
            perfmgr_rm_nodes=TRUE perfmgr_xmit_wait_log port_profile_switch_nodes port_shifting qos
            quasi_ftree_indexing reassign_lids sa_db_dump single_thread sm_inactive suppress_sl2vl_mad_status_errors
            sweep_on_trap=TRUE use_mfttop=TRUE use_optimized_slvl use_original_extended_sa_rates_only
            use_ucast_cache""";
    private static final String OF_8_BITS = """
            cc_sw_cong_setting_credit_starvation_threshold cc_sw_cong_setting_packet_size
            cc_sw_cong_setting_threshold fdr10=1 force_link_speed=15 force_link_speed_ext=31 force_link_width=255
            head_of_queue_lifetime=0x12 lash_start_vl leaf_head_of_queue_lifetime=0x10 leaf_vl_stall_count=7 lmc
            local_phy_errors_threshold=8 log_flags=3 m_key_protection_level max_op_vls=5 nue_max_num_vls=1
            overrun_errors_threshold=8 packet_life_time=0x12 sm_assigned_guid sm_priority sm_sl subnet_timeout=18
            vl_stall_count=7""";
    private static final String OF_16_BITS = """
            cc_ca_cong_setting_control_map cc_ca_cong_setting_port_control cc_sw_cong_setting_marking_rate
            console_port=10000 m_key_lease_period max_reverse_hops perfmgr_sweep_time_s=180""";
    private static final String OF_32_BITS = """
            cc_max_outstanding_mads=500 cc_sw_cong_setting_control_map log_max_size long_transaction_timeout=500
            max_msg_fifo_timeout=10000 max_smps_timeout=600000 max_wire_smps2=4 max_wire_smps=4
            perfmgr_max_outstanding_queries=500 perfmgr_xmit_wait_threshold=65535 polling_retry_number=4
            scatter_ports sminfo_polling_timeout=10000 sweep_interval=10 transaction_retries=3
            transaction_timeout=200""";
    private static final String OF_64_BITS = """
            cc_key guid m_key sa_key=1 sm_key=1 subnet_prefix=0xfe80000000000000""";
    private static final String TEXTS = """
            cn_guid_file console=off dimn_ports_file dump_files_dir event_db_dump_file event_plugin_name
            event_plugin_options guid_routing_order_file hop_weights_file ids_guid_file io_guid_file lfts_file
            lid_matrix_dump_file log_file log_prefix node_name_map_name part_enforce=both partition_config_file
            per_module_logging_file port_prof_ignore_file port_search_ordering_file prefix_routes_file
            qos_policy_file root_guid_file routing_engine sa_db_file torus_config""";

    public static final SortedMap<String, Key> ALL = table(Stream.of(
            keys(OptionType.FLAG, FLAGS),
            keys(OptionType.UINT8, OF_8_BITS),
            keys(OptionType.UINT16, OF_16_BITS),
            keys(OptionType.UINT32, OF_32_BITS),
            keys(OptionType.UINT64, OF_64_BITS),
            keys(OptionType.TEXT, TEXTS),
            keys(OptionType.PORT_MASK, "cc_sw_cong_setting_victim_mask cc_sw_cong_setting_credit_mask"),
            keys(OptionType.DELAY, "cc_sw_cong_setting_credit_starvation_return_delay=0:0"),
            keys(OptionType.DELAY_TABLE, "cc_cct=(null)"),
            keys(OptionType.UINT16_OF_LEVEL, "cc_ca_cong_setting_ccti_timer"),
            keys(OptionType.UINT8_OF_LEVEL, "cc_ca_cong_setting_ccti_increase cc_ca_cong_setting_ccti_min"),
            keys(OptionType.UINT8_OF_LEVEL, "cc_ca_cong_setting_trigger_threshold"),
            qosKeys(OpenSmOptions.GENERAL),
            OpenSmOptions.PREFIXES.stream().flatMap(OpenSmKeys::qosKeys)));

    /** The fallback is the default. It is empty for paths and other texts, whose defaults depend on the build. */
    public record Key(String name, OptionType type, Optional<String> fallback) {}

    private OpenSmKeys() {}

    static Stream<Key> keys(OptionType type, String words) {
        return Stream.of(words.split("\\s+"))
                .map(word -> word.split("=", 2))
                .map(parts ->
                        new Key(parts[0], type, parts.length == 2 ? Optional.of(type.value(parts[1])) : type.zero()));
    }

    static Stream<Key> qosKeys(String prefix) {
        return Stream.of(
                        keys(OptionType.UINT32, prefix + "max_vls"),
                        keys(OptionType.HIGH_LIMIT, prefix + "high_limit=-1"),
                        keys(
                                OptionType.TEXT,
                                "%1$svlarb_high=(null) %1$svlarb_low=(null) %1$ssl2vl=(null)".formatted(prefix)))
                .flatMap(keys -> keys);
    }

    static SortedMap<String, Key> table(Stream<Stream<Key>> groups) {
        SortedMap<String, Key> table = new TreeMap<>();
        groups.flatMap(keys -> keys).forEach(key -> table.put(key.name(), key));
        return Collections.unmodifiableSortedMap(table);
    }
}
