"""Reading users' files into a DataFrame: articles, references and other systems' summaries alike."""
