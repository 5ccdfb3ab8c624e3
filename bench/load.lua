-- The load for wrk. Arguments: workload, id prefix, number of inventories, secret, a name for this round, batch size.
local workload, prefix, count, round, batch
local headers = { ["Content-Type"] = "application/json" }
local sent = 0
refused = 0

function init(args)
  workload, prefix, count, round = args[1], args[2], tonumber(args[3]), args[5]
  batch = tonumber(args[6])
  headers["Authorization"] = "Bearer " .. args[4]
  math.randomseed(tonumber(round:sub(1, 7), 16))
  -- A batch answers 200 whatever became of its entries.
  if batch > 1 then
    response = function(_, _, body)
      if body:find('"status":4', 1, true) or body:find('"status":5', 1, true) then refused = refused + 1 end
    end
  end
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

-- Random at the front, like a UUID: keys in order would flatter the index.
local function newKey()
  sent = sent + 1
  return string.format("%08x-%s-%010d", math.random(0, 0x7fffffff), round, sent)
end

local function target()
  return string.format('"target":{"x":%.4f,"y":0,"z":0}', math.random() / 100)
end

local entries = {
  changes = function(id)
    return string.format('{"kind":"inventory","inventoryId":"%s","commandId":"%s","cause":"bench","operations":[%s]}',
      id, newKey(), operations.change())
  end,
  moves = function(id)
    return string.format('{"kind":"move","playerId":"%s",%s}', id, target())
  end,
}

function request()
  if entries[workload] then
    local commands = {}
    for at = 1, batch do commands[at] = entries[workload](prefix .. math.random(0, count - 1)) end
    return wrk.format("POST", "/game/batch", headers, '{"commands":[' .. table.concat(commands, ",") .. "]}")
  end
  local inventory = math.random(0, count - 1)
  if workload == "read" then return wrk.format("GET", "/game/inventories/" .. prefix .. inventory, headers) end
  headers["Idempotency-Key"] = newKey()
  if workload == "move" then
    return wrk.format("POST", "/game/players/" .. prefix .. inventory .. "/move", headers, "{" .. target() .. "}")
  end
  local body = '{"cause":"bench","operations":[' .. operations[workload](inventory) .. "]}"
  return wrk.format("POST", "/game/inventories/" .. prefix .. inventory .. "/commands", headers, body)
end

local threads = {}
function setup(thread)
  table.insert(threads, thread)
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format('\n{"perSecond":%f,"p99Ms":%f,"errors":%d}\n',
    summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000,
    e.connect + e.read + e.write + e.status + e.timeout + threads[1]:get("refused")))
end
