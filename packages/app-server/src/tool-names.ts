/** The tools that a thread can have without an MCP server or a plugin. A test compares the list with the source. */
export const TOOL_NAMES = `
  exec_command write_stdin read_file list_dir grep_files view_image apply_patch edit_file write_file
  update_plan update_goal request_user_input web_fetch web_search tool_search call_tool read_skill memory_search
  spawn_agent wait_agent list_agents followup_task send_message send_input interrupt_agent close_agent
  lsp debug monitor_start monitor_list monitor_stop browser_action browser_batch computer_use exec wait
  list_mcp_resources list_mcp_resource_templates read_mcp_resource wait_for_mcp_server
`
  .trim()
  .split(/\s+/);
