"""What reads the Pico's chips and timers. Each is handed its bus or pins."""
