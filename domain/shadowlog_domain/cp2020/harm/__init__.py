"""From a hit to the boxes it marks, and what follows: injuries, saves and bleeding."""
