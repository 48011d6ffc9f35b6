-- Opens a model in Neovim, and prints the marks and the completion menu that it then shows.
vim.cmd.edit(arg[1])
vim.wait(90000, function() return #vim.diagnostic.get(0) > 0 end)
for _, found in ipairs(vim.diagnostic.get(0)) do
  io.write('marker: ', found.message, '\n')
end
vim.fn.search('auto')
local place = vim.lsp.util.make_position_params(0, 'utf-16')
for _, reply in pairs(vim.lsp.buf_request_sync(0, 'textDocument/completion', place, 60000)) do
  io.write('completion: ', table.concat(vim.tbl_map(function(item) return item.label end, reply.result.items), ' '), '\n')
end
vim.cmd('%s/buffer = 8/buffer = 8flits/')
vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end)
vim.lsp.buf.format({ timeout_ms = 60000 })
io.write('mended: ', #vim.diagnostic.get(0), ' marks in ', vim.fn.getline(vim.fn.search('buffer')), '\n')
