-- The Arena library, through LuaJIT's FFI. Nothing here is particular to this game.

local ffi = require("ffi")

--- Declares all that the header does. The FFI has no preprocessor, so those lines are left out.
---@param path string
local function declare(path)
    local file = assert(io.open(path))
    local header = file:read("*a")
    file:close()
    ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif[^\n]*", ""):gsub("\n#[^\n]*", "")))
end

declare(os.getenv("ARENA_HEADER") or love.filesystem.getSource() .. "/../../include/arena.h")

---@type any
local C = ffi.load(os.getenv("ARENA_LIBRARY") or "arena")

---@class Rules
---@field game any
local Rules = { C = C, NONE = -1, FILL = -1 }
Rules.__index = Rules

---@param status any
local function check(status)
    if status ~= C.ARENA_STATUS_OK then
        error(ffi.string(C.arena_error()), 3)
    end
end

--- Calls a function whose last argument is its answer.
---@param kind string
---@param call function
---@param ... any
---@return any
local function answer(kind, call, ...)
    local arguments = { ... }
    ---@type any
    local out = ffi.new(kind .. "[1]")
    arguments[#arguments + 1] = out
    check(call(unpack(arguments)))
    -- A struct would only be a reference into `out`, which the collector is free to take.
    return (type(out[0]) == "cdata" and not kind:find("*", 1, true)) and ffi.new(kind, out[0]) or out[0]
end

---@param first any
---@param count any
---@return fun(): any
function Rules.each(first, count)
    local index = -1
    return function()
        index = index + 1
        return index < count and first[index] or nil
    end
end

---@param path string
---@param arena string
---@param seed integer
---@return Rules
function Rules.start(path, arena, seed)
    local bundle = ffi.gc(answer("ArenaBundle *", C.arena_bundle_open, path), C.arena_bundle_free)
    local game = answer("ArenaMatch *", C.arena_match_start_rules_only, bundle, arena, seed, Rules.FILL)
    return setmetatable({ game = ffi.gc(game, C.arena_match_free) }, Rules)
end

---@param name string
---@return integer
function Rules:add_player(name)
    return answer("int32_t", C.arena_match_add_player, self.game, name, Rules.NONE)
end

---@param report table the fields of an ArenaReport
function Rules:report(report)
    report.by = report.by or Rules.NONE
    check(C.arena_match_report(self.game, ffi.new("ArenaReport", report)))
end

---@return boolean is_over
function Rules:step()
    return answer("ArenaPhase", C.arena_match_step, self.game) == C.ARENA_PHASE_OVER
end

---@param bot integer
---@return any
function Rules:advice(bot)
    return answer("ArenaAdvice", C.arena_match_advice, self.game, bot)
end

---@return any
function Rules:map()
    return answer("ArenaMap", C.arena_match_map, self.game)
end

---@param viewer integer
---@return any
function Rules:view(viewer)
    return answer("ArenaView", C.arena_match_view, self.game, viewer)
end

---@return fun(): any
function Rules:requests()
    ---@type any
    local first = ffi.new("const ArenaRequest *[1]")
    local count = answer("size_t", C.arena_match_requests, self.game, first)
    return Rules.each(first[0], count)
end

---@param viewer integer
---@return fun(): any
function Rules:events(viewer)
    ---@type any
    local first = ffi.new("const ArenaEvent *[1]")
    local count = answer("size_t", C.arena_match_events, self.game, viewer, first)
    return Rules.each(first[0], count)
end

return Rules
