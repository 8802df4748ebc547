"""The computer under the table: its folders, display, backlight, power and health. No Kivy."""
