-- Draws the game's world, with the rules' flags, zones and scores on it.

local ffi = require("ffi")
local Rules = require("rules")

local C, graphics = Rules.C, love.graphics
local GROUND = { ["."] = 0x1b2233, ["#"] = 0x55627f, ["~"] = 0x27456b, ["_"] = 0x000000 }
local BAR = 60

---@param rgb integer
---@param alpha number?
local function use(rgb, alpha)
    graphics.setColor(math.floor(rgb / 65536) / 255, math.floor(rgb / 256) % 256 / 255, rgb % 256 / 255, alpha or 1)
end

local draw = {}

--- From cells to the window.
---@param world World
---@return any
function draw.camera(world)
    local width, height = graphics.getDimensions()
    local zoom = math.min(width / world.width, (height - BAR) / world.height)
    return love.math.newTransform((width - world.width * zoom) / 2, BAR, 0, zoom, zoom)
end

---@param world World
---@param view any an ArenaView
---@param me integer
local function field(world, view, me)
    for index, symbol in ipairs(world.cells) do
        use(GROUND[symbol])
        graphics.rectangle("fill", (index - 1) % world.width, math.floor((index - 1) / world.width), 1, 1)
    end
    graphics.setLineWidth(0.08)
    for shape in Rules.each(view.shapes, view.shape_count) do
        use(shape.colour, 0.9)
        if shape.kind == C.ARENA_SHAPE_KIND_CIRCLE then
            graphics.circle("line", shape.at.x, shape.at.y, shape.radius, 40)
        elseif shape.kind == C.ARENA_SHAPE_KIND_ICON then
            graphics.circle("fill", shape.at.x, shape.at.y, 0.45, 4)
        end
    end
    for player in Rules.each(view.players, view.player_count) do
        local ship = world.ships[player.id]
        if ship then
            graphics.push()
            graphics.translate(ship.x, ship.y)
            use(player.id == me and 0xffffff or player.colour)
            graphics.rectangle("fill", -0.5, -0.85, math.min(math.max(ship.health / ship.full, 0), 1), 0.12)
            graphics.rotate(ship.aim)
            use(player.colour)
            graphics.polygon("fill", 0.55, 0, -0.4, 0.4, -0.4, -0.4)
            graphics.pop()
        end
    end
    use(0xffe9a8)
    for _, bullet in ipairs(world.bullets) do
        graphics.circle("fill", bullet.x, bullet.y, 0.1, 8)
    end
end

---@param world World
---@param view any an ArenaView
---@param me integer
---@param feed string[] the latest messages
function draw.all(world, view, me, feed)
    graphics.push()
    graphics.applyTransform(draw.camera(world))
    field(world, view, me)
    graphics.pop()
    local width, height, scores = graphics.getWidth(), graphics.getHeight(), {}
    for side in Rules.each(view.sides, view.side_count) do
        scores[#scores + 1] = ("%s %d"):format(ffi.string(side.name), tonumber(side.count))
    end
    use(0xffffff)
    local clock = ("%d:%02d"):format(view.clock / 60, view.clock % 60)
    graphics.printf(table.concat(scores, "    ") .. "    " .. clock .. "\n" .. ffi.string(view.goal), 0, 10, width, "center")
    graphics.printf(ffi.string(view.banner) .. "\n" .. ffi.string(view.prompt), 0, height / 3, width, "center")
    graphics.print(table.concat(feed, "\n"), 12, BAR + 8)
end

return draw
