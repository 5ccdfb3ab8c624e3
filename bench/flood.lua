-- Sends one command again and again, each time under a new key. Arguments: secret, a prefix for keys, the body.
local sent, prefix = 0, nil

function init(args)
  wrk.headers["Authorization"] = "Bearer " .. args[1]
  prefix, wrk.method, wrk.body = args[2], "POST", args[3]
end

function request()
  sent = sent + 1
  wrk.headers["Idempotency-Key"] = prefix .. sent
  return wrk.format()
end

function done(summary, latency)
  local perSecond = summary.errors.status / summary.duration * 1e6
  print(string.format("%.0f/s, median %.1f ms", perSecond, latency:percentile(50) / 1000))
end
