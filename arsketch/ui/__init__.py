"""What is drawn over the video, and the window that shows it."""
