-- This game's own engine: gliding ships, slow bullets and walls. It knows no mode.

local bit = require("bit")
local ffi = require("ffi")
local Rules = require("rules")

local C = Rules.C
local STEP, RADIUS, GRIP = 1 / 20, 0.3, 0.45
local BULLET = { speed = 16, damage = 22, range = 13, reload = 6 }

---@class Ship
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field health number
---@field full number
---@field speed number
---@field flags integer
---@field reload integer
---@field aim number

---@class World
---@field rules Rules
---@field width integer
---@field height integer
---@field cells string[]
---@field ships table<integer, Ship>
---@field bullets table[]
local World = { STEP = STEP, RADIUS = RADIUS }
World.__index = World

---@param rules Rules
---@return World
function World.new(rules)
    local map, cells = rules:map(), {}
    for symbol in ffi.string(map.cells):gmatch(".") do
        cells[#cells + 1] = symbol
    end
    local world = { rules = rules, width = map.width, height = map.height, cells = cells, ships = {}, bullets = {} }
    return setmetatable(world, World)
end

---@param x number
---@param y number
---@return string
function World:cell(x, y)
    local inside = x >= 0 and y >= 0 and x < self.width and y < self.height
    return inside and self.cells[math.floor(y) * self.width + math.floor(x) + 1] or "#"
end

--- Slides along whatever is in the way.
---@param ship Ship
---@param dx number
---@param dy number
function World:slide(ship, dx, dy)
    local parts = math.ceil(math.max(math.abs(dx), math.abs(dy)) / RADIUS)
    local nose_x, nose_y = dx < 0 and -RADIUS or RADIUS, dy < 0 and -RADIUS or RADIUS
    for _ = 1, parts do
        ship.x = ship.x + (self:cell(ship.x + dx / parts + nose_x, ship.y):find("[#~]") and 0 or dx / parts)
        ship.y = ship.y + (self:cell(ship.x, ship.y + dy / parts + nose_y):find("[#~]") and 0 or dy / parts)
    end
end

---@param id integer
---@param amount number
---@param by integer?
function World:hurt(id, amount, by)
    local ship = self.ships[id]
    ship.health = ship.health - amount
    if ship.health <= 0 then
        self.rules:report({ kind = C.ARENA_REPORT_KIND_DIED, player = id, by = by })
    end
end

--- Moves one ship by its controls, and tells the rules where it is.
---@param id integer
---@param input any an ArenaInput
function World:steer(id, input)
    local ship = self.ships[id]
    ship.vx = ship.vx + (input.movement.x * ship.speed - ship.vx) * GRIP
    ship.vy = ship.vy + (input.movement.y * ship.speed - ship.vy) * GRIP
    self:slide(ship, ship.vx * STEP, ship.vy * STEP)
    ship.aim, ship.reload = math.atan2(input.aim.y, input.aim.x), ship.reload - 1
    local may_attack = bit.band(ship.flags, C.ARENA_FLAG_MAY_ATTACK) ~= 0
    if may_attack and ship.reload <= 0 and bit.band(input.buttons, C.ARENA_BUTTON_ATTACK) ~= 0 then
        ship.reload = BULLET.reload
        table.insert(self.bullets, { x = ship.x, y = ship.y, aim = ship.aim, by = id, left = BULLET.range })
    end
    local at, health = { ship.x, ship.y }, math.max(ship.health, 0)
    self.rules:report({ kind = C.ARENA_REPORT_KIND_BODY, player = id, at = at, input = input, amount = health })
end

--- Moves a bullet a little way.
---@param bullet table
---@param length number
---@param sides table<integer, integer> each player's side
function World:fly(bullet, length, sides)
    bullet.x, bullet.y = bullet.x + math.cos(bullet.aim) * length, bullet.y + math.sin(bullet.aim) * length
    bullet.left = bullet.left - length
    local blow = { by = bullet.by, amount = BULLET.damage, at = { bullet.x, bullet.y } }
    if self:cell(bullet.x, bullet.y) == "#" then
        bullet.left, blow.kind = 0, C.ARENA_REPORT_KIND_STRUCK
        return self.rules:report(blow)
    end
    for id, ship in pairs(self.ships) do
        local can_be_hit = sides[id] ~= sides[bullet.by] and bit.band(ship.flags, C.ARENA_FLAG_MAY_BE_HURT) ~= 0
        if can_be_hit and ship.health > 0 and (ship.x - bullet.x) ^ 2 + (ship.y - bullet.y) ^ 2 < (RADIUS * 1.5) ^ 2 then
            bullet.left, blow.kind, blow.player = 0, C.ARENA_REPORT_KIND_HURT, id
            self.rules:report(blow)
            return self:hurt(id, BULLET.damage, bullet.by)
        end
    end
end

---@param sides table<integer, integer>
function World:fly_bullets(sides)
    for index = #self.bullets, 1, -1 do
        local bullet = self.bullets[index]
        for _ = 1, 3 do
            if bullet.left > 0 then
                self:fly(bullet, BULLET.speed * STEP / 3, sides)
            end
        end
        if bullet.left <= 0 then
            table.remove(self.bullets, index)
        end
    end
end

--- Does what the rules ask. This game has one gun, so it passes over kits and items.
---@param request any an ArenaRequest
function World:obey(request)
    local kind, id, at, ship = request.kind, request.player, request.at, self.ships[request.player]
    if kind == C.ARENA_REQUEST_KIND_TERRAIN then
        self.cells[math.floor(at.y) * self.width + math.floor(at.x) + 1] = ffi.string(request.name)
    elseif kind == C.ARENA_REQUEST_KIND_SPAWN then
        local health = request.amount
        self.ships[id] =
            { x = at.x, y = at.y, vx = 0, vy = 0, health = health, full = health, speed = 0, flags = 0, reload = 0, aim = 0 }
    elseif kind == C.ARENA_REQUEST_KIND_REMOVE then
        self.ships[id] = nil
    elseif kind == C.ARENA_REQUEST_KIND_SPARE then
        ship.health = request.amount
    elseif kind == C.ARENA_REQUEST_KIND_MOVE then
        ship.x, ship.y, ship.vx, ship.vy = at.x, at.y, 0, 0
    elseif kind == C.ARENA_REQUEST_KIND_PUSH then
        self:slide(ship, at.x, at.y)
    elseif kind == C.ARENA_REQUEST_KIND_HURT then
        self:hurt(id, request.amount)
    elseif kind == C.ARENA_REQUEST_KIND_HEAL then
        ship.health = ship.health + request.amount
    elseif kind == C.ARENA_REQUEST_KIND_CONDITION then
        ship.speed, ship.full, ship.flags = request.speed, request.amount, request.flags
    end
end

return World
