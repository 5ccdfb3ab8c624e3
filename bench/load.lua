-- The load for wrk. Arguments: workload, id prefix, number of inventories, secret, a name for this round.
local workload, prefix, count, round
local headers = { ["Content-Type"] = "application/json" }
local sent = 0

function init(args)
  workload, prefix, count, round = args[1], args[2], tonumber(args[3]), args[5]
  headers["Authorization"] = "Bearer " .. args[4]
  math.randomseed(tonumber(round:sub(1, 7), 16))
end

local operations = {
  change = function()
    return string.format('{"op":"%s","itemId":"item%d","quantity":%d}',
      math.random(2) == 1 and "add" or "remove", math.random(0, 9), math.random(5))
  end,
  -- The seller hands over goods, and the buyer pays.
  trade = function(seller)
    local buyer = prefix .. ((seller + math.random(count - 1)) % count)
    return string.format(
      '{"op":"transfer","itemId":"item%d","quantity":%d,"toInventoryId":"%s"},' ..
      '{"op":"pay","inventoryId":"%s","currency":"gold","amount":%d,"toInventoryId":"%s"}',
      math.random(0, 9), math.random(5), buyer, buyer, math.random(20), prefix .. seller)
  end,
}

function request()
  sent = sent + 1
  local inventory = math.random(0, count - 1)
  -- Random at the front, like a UUID: keys in order would flatter the index.
  headers["Idempotency-Key"] = string.format("%08x-%s-%010d", math.random(0, 0x7fffffff), round, sent)
  local body = '{"cause":"bench","operations":[' .. operations[workload](inventory) .. "]}"
  return wrk.format("POST", "/game/inventories/" .. prefix .. inventory .. "/commands", headers, body)
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format('\n{"perSecond":%f,"p99Ms":%f,"errors":%d}\n',
    summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000,
    e.connect + e.read + e.write + e.status + e.timeout))
end
