function love.conf(settings)
    settings.window.title = "Skirmish"
    settings.window.width, settings.window.height = 1100, 740
    settings.window.resizable = true
    settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
    -- With no window, bots play a whole match at once.
    if os.getenv("SKIRMISH_HEADLESS") then
        settings.modules.window, settings.modules.graphics = false, false
    end
end
