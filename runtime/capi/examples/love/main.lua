-- Skirmish: a game with its own movement and shooting, which gets its mode from a bundle.
--
--     love . game.arenapack "Crossfire Capture the Flag"
--     love . game.arenapack "Plaza Kill Confirmed"
--
-- WASD moves, the mouse aims and shoots, and E interacts.

local ffi = require("ffi")
local Rules = require("rules")
local World = require("world")

local C = Rules.C
local FEED_LINES = 6

---@type Rules, World, any
local rules, world, view
local me, feed, owed = Rules.NONE, {}, 0

---@return any input an ArenaInput
local function my_input()
    ---@param key string
    local function held(key)
        return love.keyboard.isDown(key) and 1 or 0
    end
    local x, y, ship = held("d") - held("a"), held("s") - held("w"), world.ships[me]
    local length = math.max(math.sqrt(x * x + y * y), 1)
    local aim_x, aim_y = require("draw").camera(world):inverseTransformPoint(love.mouse.getPosition())
    local buttons = held("e") * C.ARENA_BUTTON_INTERACT + (love.mouse.isDown(1) and C.ARENA_BUTTON_ATTACK or 0)
    return ffi.new("ArenaInput", { { x / length, y / length }, { aim_x - ship.x, aim_y - ship.y }, buttons })
end

--- Moves and shoots, lets the rules have their turn, and does what they ask.
---@return boolean is_over
local function step()
    local sides = {}
    for player in Rules.each(view.players, view.player_count) do
        sides[player.id] = player.side
        if world.ships[player.id] then
            local advice = player.is_a_bot and rules:advice(player.id)
            world:steer(player.id, advice and ffi.new("ArenaInput", advice.input) or my_input())
        end
    end
    world:fly_bullets(sides)
    local is_over = rules:step()
    for request in rules:requests() do
        world:obey(request)
    end
    for event in rules:events(me) do
        if event.message[0] ~= 0 then
            table.insert(feed, 1, ffi.string(event.message))
            feed[FEED_LINES + 1] = nil
        end
    end
    view = rules:view(me)
    return is_over
end

---@param arguments string[]
function love.load(arguments)
    assert(arguments[2], "give a bundle, and the name of an arena in it")
    rules = Rules.start(arguments[1], arguments[2], love.graphics and os.time() or 1)
    me = love.graphics and rules:add_player("You") or Rules.NONE
    world, view = World.new(rules), rules:view(me)
    if not love.graphics then
        repeat
        until step()
        for side in Rules.each(view.sides, view.side_count) do
            local ending = side.id == view.winner and ", the winner" or ""
            print(("%s: %d%s"):format(ffi.string(side.name), tonumber(side.count), ending))
        end
        love.event.quit()
    end
end

---@param seconds number
function love.update(seconds)
    owed = math.min(owed + seconds, 0.25)
    while owed >= World.STEP do
        owed = owed - World.STEP
        step()
    end
end

function love.draw()
    require("draw").all(world, view, me, feed)
end
